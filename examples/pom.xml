<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bootlace</groupId>
    <artifactId>bootlace-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>bootlace-examples</artifactId>
  <name>Bootlace examples</name>

  <properties>
    <runnable.name>relocated</runnable.name>
    <runnable.mainClass>org.example.fhe.examples.FirstGate</runnable.mainClass>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bootlace</groupId>
      <artifactId>bootlace</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- One example as an application that hides Bootlace in a package of its own. -->
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <relocations>
            <relocation>
              <pattern>dev.bootlace</pattern>
              <shadedPattern>org.example.fhe</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
