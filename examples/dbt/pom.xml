<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.schemadrift</groupId>
    <artifactId>schemadrift-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>schemadrift-examples-dbt</artifactId>
  <name>SchemaDrift dbt example</name>
  <description>From an upstream rename to the dbt models that it breaks.</description>

  <properties>
    <compile.phase>${extensions.phase}</compile.phase>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.schemadrift</groupId>
      <artifactId>schemadrift-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>io.schemadrift</groupId>
      <artifactId>schemadrift-sql</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <!-- mvn -q -pl examples/dbt -am process-classes exec:java@dbt -->
          <execution>
            <id>dbt</id>
            <configuration>
              <skip>false</skip>
              <mainClass>io.schemadrift.examples.dbt.WhatBreaks</mainClass>
              <arguments>
                <argument>${project.basedir}/shop/manifest.json</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
