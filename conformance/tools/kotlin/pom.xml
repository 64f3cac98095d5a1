<?xml version="1.0" encoding="UTF-8"?>
<!-- Only names the Kotlin compiler that the tests run. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>skillgen</groupId>
  <artifactId>kotlinc</artifactId>
  <version>1.0</version>
  <dependencies>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-compiler</artifactId>
      <version>2.3.21</version>
    </dependency>
  </dependencies>
</project>
