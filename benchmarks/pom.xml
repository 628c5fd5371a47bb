<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.cellj</groupId>
    <artifactId>cellj-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cellj-benchmarks</artifactId>
  <description>Measures CellJ beside workerd</description>

  <dependencies>
    <dependency>
      <groupId>dev.cellj</groupId>
      <artifactId>runtime-api</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>worker</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>worker</classifier>
              <outputDirectory>${project.build.directory}/worker</outputDirectory>
              <includes>
                <include>dev/cellj/benchmarks/counter/**</include>
                <include>wrangler.jsonc</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
