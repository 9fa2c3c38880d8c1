import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Compiles a few edited sources into a copy of a jar that Maven built, in a fifth of Maven's time. Its arguments are
 * that copy, an empty folder, and the sources. It exits with 1 where they do not compile, and with 2 where other
 * classes could be affected, so that only a whole build will do.
 */
final class PatchJar {
    public static void main(String[] arguments) throws IOException {
        String jar = arguments[0];
        Path classes = Path.of(arguments[1]);
        List<String> options = new ArrayList<>(List.of("-g", "-proc:none", "-nowarn", "-Xlint:-incubating"));
        options.addAll(List.of("--add-modules=jdk.incubator.vector", "-cp", jar, "-d", classes.toString()));
        options.addAll(List.of(arguments).subList(2, arguments.length));
        if (ToolProvider.findFirst("javac").orElseThrow().run(System.err, System.err, options.toArray(String[]::new)) != 0) {
            System.exit(1);
        }
        try (Stream<Path> files = Files.walk(classes);
                FileSystem target = FileSystems.newFileSystem(Path.of(jar))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path old = target.getPath(classes.relativize(file).toString());
                if (Files.exists(old) && !outline(old.toUri().toString()).equals(outline(file.toString()))) {
                    System.exit(2);
                }
                Files.createDirectories(old.getParent());
                Files.copy(file, old, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    /** What other classes were compiled against: all members that are not private, with the values of constants. */
    private static String outline(String classFile) {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-constants", classFile);
        return text.toString().replace("  static {};\n", "");
    }
}
