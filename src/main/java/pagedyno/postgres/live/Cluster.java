package pagedyno.postgres.live;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pagedyno.harness.host.Exec;
import pagedyno.harness.result.WholeFiles;

/**
 * A data folder in the workspace, while no server runs on it.
 *
 * @param driver the build whose pgbench is used. From one seed, that of 15 makes other transactions than that of 13
 */
public record Cluster(Workspace workspace, Build build, Build driver, Path folder) {
    /** Checksums are off and TOAST uses pglz in every version, so that two builds write the same kinds of record. */
    public static Cluster create(Workspace workspace, Build build, String name) {
        workspace.checkReaches(build.bin(), build.bin());
        Path folder = workspace.data().resolve(name);
        workspace.run(
                build.program("initdb"),
                "--username=postgres",
                "--auth=trust",
                "--encoding=UTF8",
                "--locale=C",
                "--no-sync",
                "--pgdata=" + folder,
                build.major() >= 18 ? "--no-data-checksums" : "--no-sync",
                build.major() >= 19 ? "--set=default_toast_compression=pglz" : "--no-sync");
        return new Cluster(workspace, build, build, folder);
    }

    Cluster drivenBy(Build other) {
        return new Cluster(workspace, build, other, folder);
    }

    /** Replaces any earlier copy. It is flushed, or the kernel would write it out during a measurement. */
    Cluster copy(String name) {
        Path copy = workspace.data().resolve(name);
        WholeFiles.deleteTree(copy);
        workspace.run("cp", "-a", folder.toString(), copy.toString());
        workspace.run("sync", "-f", copy.toString());
        return new Cluster(workspace, build, driver, copy);
    }

    /** Asks the build itself whether it knows these settings, and returns its complaint. */
    Optional<String> objection(Map<String, String> settings) {
        Exec answer = workspace.attempt(command(List.of("-C", "port"), settings));
        return answer.succeeded()
                ? Optional.empty()
                : Optional.of(Workspace.reason(answer.output()).replaceFirst("FATAL: +", ""));
    }

    public Server start(Map<String, String> settings) {
        return start(settings, Map.of());
    }

    /** The variables reach the server alone. */
    Server start(Map<String, String> settings, Map<String, String> variables) {
        return new Server(this, Server.PRIMARY_PORT, settings, variables);
    }

    Server startAsStandby(Map<String, String> settings) {
        workspace.run("touch", folder.resolve("standby.signal").toString());
        Map<String, String> all = new HashMap<>(settings);
        // The host and the user come from the environment.
        all.put("primary_conninfo", "port=" + Server.PRIMARY_PORT);
        return new Server(this, Server.PRIMARY_PORT + 1, all, Map.of());
    }

    List<String> command(List<String> options, Map<String, String> settings) {
        List<String> command = new ArrayList<>(List.of(build.program("postgres")));
        command.addAll(options);
        command.addAll(List.of("-D", folder.toString()));
        settings.forEach((name, value) -> command.addAll(List.of("-c", name + "=" + value)));
        return command;
    }
}
