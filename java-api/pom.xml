<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bootlace</groupId>
    <artifactId>bootlace-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>bootlace</artifactId>
  <name>Bootlace</name>

  <dependencies>
    <!-- Only orders the build: the library itself is packed below. -->
    <dependency>
      <groupId>dev.bootlace</groupId>
      <artifactId>bootlace-native</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>2.21.4</version>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/filtered</directory>
        <filtering>true</filtering>
      </resource>
      <resource>
        <directory>../params</directory>
        <targetPath>dev/bootlace/internal/params</targetPath>
      </resource>
      <resource>
        <directory>../native/target/lib</directory>
        <targetPath>dev/bootlace/internal/jni</targetPath>
      </resource>
    </resources>
  </build>
</project>
