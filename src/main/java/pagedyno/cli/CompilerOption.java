package pagedyno.cli;

import pagedyno.harness.host.Progress;
import pagedyno.peer.users.UsersLibrary;
import picocli.CommandLine.Option;

/** How the user's C is built. */
final class CompilerOption {
    @Option(
            names = "--cflags",
            paramLabel = "FLAGS",
            description = "Compiler flags for your C file. They follow -O2 -g and PostgreSQL's own.")
    String cflags = "";

    /** Builds the word's file, if it names one, and returns the name of its row. */
    String resolve(String impl, Progress progress) {
        return UsersLibrary.isNamedBy(impl)
                ? UsersLibrary.build(impl, cflags, progress).name()
                : impl;
    }
}
