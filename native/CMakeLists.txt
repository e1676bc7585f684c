cmake_minimum_required(VERSION 3.22)
project(bootlace LANGUAGES CXX)

set(BOOTLACE_VERSION "unversioned" CACHE STRING "Checked against the Java side on loading")
option(BOOTLACE_TESTS "Build the native tests" ON)
option(BOOTLACE_JNI "Build the JNI library" ON)
option(BOOTLACE_WERROR "Treat warnings as errors" OFF)
option(BOOTLACE_HEXL "Build the adapter to Intel HEXL, if that is installed" ON)
set(BOOTLACE_GTEST_SOURCE "" CACHE PATH "GoogleTest's source, for a compiler that cannot use the installed library")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The double kernels depend on a rounded product staying apart from the sum that follows it.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow $<$<BOOL:${BOOTLACE_WERROR}>:-Werror>)

find_package(Threads REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(SODIUM_INCLUDE_DIR sodium.h REQUIRED)
find_library(SODIUM_LIBRARY libsodium.a REQUIRED)

add_library(bootlace_core STATIC
  src/kernel/buffer.cpp
  src/kernel/live_bytes.cpp
  src/kernel/scalar_limb.cpp
  src/kernel/scalar_target.cpp
  src/kernel/target.cpp
  src/math/circulant.cpp
  src/math/dispatch.cpp
  src/math/prng.cpp
  src/math/ring.cpp
  src/math/rns.cpp
  src/math/roots.cpp
  src/math/sampling.cpp
  src/scheme/bgv_context.cpp
  src/scheme/bgv_evaluator.cpp
  src/scheme/bgv_keys.cpp
  src/scheme/bgv_polynomial.cpp
  src/scheme/bytes.cpp
  src/scheme/clwe.cpp
  src/scheme/external_product.cpp
  src/scheme/gadget_ring.cpp
  src/scheme/gsw.cpp
  src/scheme/gsw_automorphisms.cpp
  src/scheme/gsw_keys.cpp
  src/scheme/lwe.cpp
  src/scheme/lwe_key_switch.cpp
  src/scheme/ngs.cpp
  src/scheme/public_key.cpp
  src/scheme/rgsw.cpp
  src/scheme/rlwe.cpp
  src/scheme/workers.cpp
  src/engine/adaptive/adaptive_engine.cpp
  src/engine/bfv/bfv_context.cpp
  src/engine/bfv/bfv_engine.cpp
  src/engine/bfv/bfv_secret.cpp
  src/engine/bfv/extraction_key.cpp
  src/engine/bfv/phase_key.cpp
  src/engine/bfv/slots_to_coefficients.cpp
  src/engine/bfv/table_polynomial.cpp
  src/engine/gsw/entry.cpp
  src/engine/gsw/gsw_context.cpp
  src/engine/gsw/gsw_engine.cpp
  src/engine/gsw/gsw_secret.cpp
  src/engine/gsw/inverse_ntt.cpp
  src/engine/ntru/ntru_context.cpp
  src/engine/ntru/ntru_engine.cpp
  src/engine/registry.cpp
  src/engine/rgsw/ap.cpp
  src/engine/rgsw/ginx.cpp
  src/engine/rgsw/lmk.cpp
  src/engine/rgsw/rgsw_context.cpp
  src/engine/rgsw/rgsw_engine.cpp
  src/engine/rotating_engine.cpp
  src/engine/settings.cpp)
target_include_directories(bootlace_core PUBLIC src)
target_include_directories(bootlace_core SYSTEM PRIVATE ${SODIUM_INCLUDE_DIR})
target_link_libraries(bootlace_core PUBLIC Threads::Threads ${SODIUM_LIBRARY})

function(add_vector_target name symbol highway_target)
  add_library(kernel_${name} OBJECT src/kernel/vector_target.cpp)
  target_include_directories(kernel_${name} PRIVATE src)
  target_include_directories(kernel_${name} SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
  target_compile_definitions(kernel_${name} PRIVATE
    BOOTLACE_TARGET_NAME="${name}" BOOTLACE_TARGET_SYMBOL=${symbol}
    HWY_BASELINE_TARGETS=${highway_target} HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES)
  target_sources(bootlace_core PRIVATE $<TARGET_OBJECTS:kernel_${name}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_vector_target(avx2 kAvx2Target HWY_AVX2)
  add_vector_target(avx512 kAvx512Target HWY_AVX3)
  if(BOOTLACE_HEXL)
    find_package(HEXL QUIET CONFIG)
  endif()
  if(HEXL_FOUND)
    message(STATUS "Building the adapter to Intel HEXL ${HEXL_VERSION}: the library will suit this CPU only")
    set_target_properties(HEXL::hexl PROPERTIES INTERFACE_COMPILE_OPTIONS "")
    target_sources(bootlace_core PRIVATE src/kernel/hexl_target.cpp)
    target_compile_definitions(bootlace_core PUBLIC BOOTLACE_HAS_HEXL)
    target_link_libraries(bootlace_core PRIVATE HEXL::hexl)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_vector_target(neon kNeonTarget HWY_NEON)
endif()

if(BOOTLACE_JNI)
  # Only the headers are needed. FindJNI also wants AWT, which a headless JDK lacks.
  find_path(JNI_INCLUDE_DIR jni.h HINTS "${JAVA_HOME}/include" "$ENV{JAVA_HOME}/include" REQUIRED)
  add_library(bootlace SHARED
    src/jni/allocation.cpp
    src/jni/binding.cpp
    src/jni/bridge.cpp
    src/jni/engine_jni.cpp
    src/jni/gsw_jni.cpp
    src/jni/leveled_jni.cpp
    src/jni/lowlevel_jni.cpp
    src/jni/ngs_jni.cpp
    src/jni/system_jni.cpp)
  target_include_directories(bootlace SYSTEM PRIVATE ${JNI_INCLUDE_DIR} ${JNI_INCLUDE_DIR}/linux)
  target_compile_definitions(bootlace PRIVATE BOOTLACE_VERSION="${BOOTLACE_VERSION}")
  target_link_libraries(bootlace PRIVATE bootlace_core ${CMAKE_DL_LIBS})
  # Nothing but the JNI entries is exported, so other copies of libsodium or libstdc++ in the JVM cannot interfere.
  target_link_options(bootlace PRIVATE -static-libstdc++ -static-libgcc -Wl,--no-undefined
    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/jni/exports.map)
  install(TARGETS bootlace LIBRARY DESTINATION linux-${CMAKE_SYSTEM_PROCESSOR})
endif()

if(BOOTLACE_TESTS)
  if(BOOTLACE_GTEST_SOURCE)
    set(BUILD_GMOCK OFF CACHE BOOL "")
    set(INSTALL_GTEST OFF CACHE BOOL "")
    add_subdirectory(${BOOTLACE_GTEST_SOURCE} googletest EXCLUDE_FROM_ALL)
  else()
    find_package(GTest REQUIRED)
  endif()
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS test/*.cpp)
  add_executable(bootlace_tests EXCLUDE_FROM_ALL ${test_sources})
  target_include_directories(bootlace_tests PRIVATE test)
  target_compile_options(bootlace_tests PRIVATE -O1)
  target_link_libraries(bootlace_tests PRIVATE bootlace_core GTest::gtest_main)
endif()
