<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- Gives the version and the licence. The POM that is installed has no parent: see below. -->
  <parent>
    <groupId>io.schemadrift</groupId>
    <artifactId>schemadrift-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>schemadrift-bom</artifactId>
  <packaging>pom</packaging>
  <name>SchemaDrift BOM</name>
  <description>Keeps SchemaDrift's artifacts at one version, and manages no other.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.schemadrift</groupId>
        <artifactId>schemadrift-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.schemadrift</groupId>
        <artifactId>schemadrift-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.schemadrift</groupId>
        <artifactId>schemadrift-sql</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.schemadrift</groupId>
        <artifactId>schemadrift-files</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.schemadrift</groupId>
        <artifactId>schemadrift-contracts</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.schemadrift</groupId>
        <artifactId>schemadrift-tool</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <!-- With its parent, the BOM would also pin a user's Jackson, JUnit and drivers. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <version>1.7.3</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>flatten</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <flattenedPomFilename>flattened-pom.xml</flattenedPomFilename>
              <updatePomFile>true</updatePomFile>
              <flattenMode>ossrh</flattenMode>
              <pomElements>
                <dependencyManagement>interpolate</dependencyManagement>
                <dependencies>remove</dependencies>
                <profiles>remove</profiles>
              </pomElements>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
