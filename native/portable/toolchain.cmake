# Zig's Clang, which links against the symbols of glibc 2.28 whatever the host has, and its C++ runtime statically.
# The environment gives ZIG, the program, and BOOTLACE_ARCH, which is x86_64 or aarch64.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR $ENV{BOOTLACE_ARCH})
set(CMAKE_CXX_COMPILER $ENV{ZIG} c++ -target ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu.2.28)
set(CMAKE_C_COMPILER $ENV{ZIG} cc -target ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu.2.28)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -s)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # Enables no instruction. Without it, Zig forbids 512-bit registers even to the functions that ask for AVX-512.
  set(CMAKE_CXX_FLAGS_INIT -mcpu=baseline+evex512)
endif()
