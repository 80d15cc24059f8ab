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

  <artifactId>schemadrift-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>SchemaDrift Maven Plugin</name>
  <description>Holds a database or its migrations to a golden file or to contracts, in a Maven build.</description>

  <prerequisites>
    <maven>3.8.7</maven>
  </prerequisites>

  <properties>
    <compile.phase>${extensions.phase}</compile.phase>
    <maven.api.version>3.9.16</maven.api.version>
    <plugin-tools.version>3.16.0</plugin-tools.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.schemadrift</groupId>
      <artifactId>schemadrift-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>io.schemadrift</groupId>
      <artifactId>schemadrift-contracts</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.schemadrift</groupId>
      <artifactId>schemadrift-files</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.schemadrift</groupId>
      <artifactId>schemadrift-sql</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven.api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../..</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin-tools.version}</version>
        <configuration>
          <goalPrefix>schemadrift</goalPrefix>
        </configuration>
        <executions>
          <!-- It reads the classes, and an extension compiles in the phase where it usually runs. -->
          <execution>
            <id>default-descriptor</id>
            <phase>generate-test-sources</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <maven.home>${maven.home}</maven.home>
            <build.repository>${settings.localRepository}</build.repository>
            <build.version>${project.version}</build.version>
            <h2.version>${h2.version}</h2.version>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
