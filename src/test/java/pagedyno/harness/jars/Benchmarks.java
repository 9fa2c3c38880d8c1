package pagedyno.harness.jars;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import pagedyno.cli.Jar;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.WholeFiles;
import tools.jackson.databind.JsonNode;

/** Another project's JMH benchmarks, built in a folder. Each side is a folder of classes there. */
record Benchmarks(Path folder) {
    static final String JMH =
            "jmh/jmh-core.jar:jmh/jmh-generator-annprocess.jar:jmh/jopt-simple.jar:jmh/commons-math3.jar";

    private static final String IMPORTS = """
            package acme;
            import java.util.*;
            import java.util.concurrent.*;
            import java.util.concurrent.locks.*;
            import org.openjdk.jmh.annotations.*;
            import org.openjdk.jmh.infra.*;
            """;

    /** Fetches that release of JMH, with its annotation processor. */
    Benchmarks withJmh(String version) {
        succeed("""
                for artifact in org.openjdk.jmh:jmh-{core,generator-annprocess}:$0 net.sf.jopt-simple:jopt-simple:5.0.4 org.apache.commons:commons-math3:3.6.1; do
                  mvn -q dependency:copy -Dartifact=$artifact -DoutputDirectory=jmh -Dmdep.stripVersion
                done""", version);
        return this;
    }

    /** Builds the class {@code Work}. A line that starts with "OLD " or "NEW " is on that side alone. */
    void build(String source) throws IOException {
        for (String side : List.of("old", "new")) {
            WholeFiles.deleteTree(folder.resolve(side));
            Files.writeString(
                    Files.createDirectories(folder.resolve(side)).resolve("Work.java"),
                    IMPORTS
                            + source.replaceAll("(?m)^ *" + side.toUpperCase(Locale.ROOT) + " ", "")
                                    .replaceAll("(?m)^ *(OLD|NEW) .*$", ""));
            succeed(
                    "\"$0\"c -J-XX:TieredStopAtLevel=1 --release 17 -proc:full -cp \"$1\" -d $2 $2/Work.java",
                    Jvms.java(),
                    JMH,
                    side);
        }
    }

    /** Compares the two sides, and stores the run for {@link #stored}. */
    Exec compare(String flags) {
        return new Jar(folder).run("compare old new --out run --classpath " + JMH + " " + flags);
    }

    Run stored() {
        return Json.read(folder.resolve("run"));
    }

    /** What plain JMH stores for a side. It is empty where the benchmark failed. */
    JsonNode plainJmh(String side, String flags) {
        succeed(
                "\"$0\" -Djmh.ignoreLock=true -cp \"$1\" org.openjdk.jmh.Main -rf json -rff plain.json $2",
                Jvms.java(),
                side + ":" + JMH,
                flags);
        return Json.MAPPER.readTree(folder.resolve("plain.json"));
    }

    Exec shell(String script, String... arguments) {
        ProcessBuilder builder =
                new ProcessBuilder(Lists.concat(List.of("bash", "-eo", "pipefail", "-c", script), List.of(arguments)));
        builder.environment()
                .put("GITHUB_STEP_SUMMARY", folder.resolve("summary.md").toString());
        return Exec.run(builder.directory(folder.toFile()));
    }

    void succeed(String script, String... arguments) {
        Exec call = shell(script, arguments);
        assertThat(call.status()).as(call.output()).isZero();
    }
}
