package pagedyno.harness.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import pagedyno.harness.host.Checkout;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;

/** Finds the text of a hot line: where the user has said, in the checkout, in the current folder, and beside the user's classes. */
record Sources(List<Path> named) {
    private static final List<String> USUAL_FOLDERS =
            List.of("", "src", "src/main/java", "src/jmh/java", "../../src/main/java", "..");

    Sources {
        for (Path path : named) {
            if (!Files.exists(path)) {
                throw new Failure(path + ": no such file or folder");
            }
        }
    }

    /** Is empty where the source is not at hand. */
    String lineOf(Frame frame) {
        List<Path> homes = Lists.concat(
                Lists.present(Checkout.find().map(Checkout::root)), List.of(Path.of("")), Jvms.usersClasspath());
        List<Path> roots = new ArrayList<>(named);
        homes.forEach(home -> USUAL_FOLDERS.forEach(folder -> roots.add(home.resolve(folder))));
        String text = roots.stream()
                .flatMap(root -> read(root, frame.file()).stream())
                .findFirst()
                .orElse("");
        return frame.line() <= 0
                ? ""
                : text.lines().skip(frame.line() - 1L).findFirst().orElse("").strip();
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
