package pagedyno.harness.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pagedyno.harness.host.Checkout;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Failure;

/** Finds the text of a hot line: where the user has said, in the checkout, in the current folder, and beside the user's classes. */
record Sources(List<Path> named) {
    Sources {
        named.stream().filter(path -> !Files.exists(path)).findFirst().ifPresent(path -> {
            throw new Failure(path + ": no such file or folder");
        });
    }

    /** Is empty where the source is not at hand. */
    String lineOf(Frame frame) {
        Stream<Path> usual = Stream.of(
                        Checkout.find().map(Checkout::root).stream(),
                        Stream.of(Path.of("")),
                        Jvms.usersClasspath().stream())
                .flatMap(roots -> roots)
                .flatMap(root -> Stream.of("", "src", "src/main/java", "src/jmh/java", "../../src/main/java", "..")
                        .map(root::resolve));
        if (frame.line() <= 0) {
            return "";
        }
        return Stream.concat(named.stream(), usual)
                .flatMap(root -> read(root, frame.file()).stream())
                .findFirst()
                .flatMap(text -> text.lines().skip(frame.line() - 1L).findFirst())
                .orElse("")
                .strip();
    }

    private Optional<String> read(Path root, String file) {
        try (FileSystem jar =
                named.contains(root) && Files.isRegularFile(root) ? FileSystems.newFileSystem(root) : null) {
            return Optional.of(
                    new String(Files.readAllBytes(jar == null ? root.resolve(file) : jar.getPath(file)), UTF_8));
        } catch (IOException | ProviderNotFoundException notThere) {
            return Optional.empty();
        }
    }
}
