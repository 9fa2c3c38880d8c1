package pagedyno.harness.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Where a class's lines lie, by its own words: its source file, and for code that Kotlin and others have inlined, its map
 * of JSR 45.
 *
 * <pre>
 * *F                       *L
 * + 1 Sums.kt              3#1,2:16    two lines from line 3 of file 1 are the class's lines from 16 on
 * demo/SumsKt
 * </pre>
 */
record SourceMap(String file, Map<Integer, Place> inlined) {
    private static final Pattern FILE = Pattern.compile("(?m)^\\+ (\\d+) (.+)\\n(.*/)?");
    private static final Pattern LINES = Pattern.compile("(?m)^(\\d+)#(\\d+)(?:,(\\d+))?:(\\d+)");

    /** The file is below a source root. */
    record Place(String file, int line) {}

    /** Takes a name such as {@code com/acme/Encoder$1}. One that was made at run time has the file of its outer class. */
    static SourceMap of(String type, ClassLoader loader) {
        String guess = type.replaceFirst("\\$.*", "") + ".java";
        try (InputStream in = loader.getResourceAsStream(type + ".class")) {
            if (in == null) {
                return new SourceMap(guess, Map.of());
            }
            ClassModel model = ClassFile.of().parse(in.readAllBytes());
            String folder = type.substring(0, type.lastIndexOf('/') + 1);
            Optional<String> file = model.findAttribute(Attributes.sourceFile())
                    .map(source -> folder + source.sourceFile().stringValue());
            Optional<String> map = model.findAttribute(Attributes.sourceDebugExtension())
                    .map(text -> new String(text.contents(), UTF_8));
            return new SourceMap(file.orElse(guess), parse(map.orElse("")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads the first stratum, which leads to where the code was written. */
    static Map<Integer, Place> parse(String map) {
        String stratum = map.replaceFirst("(?s)(\\*L\\n.*?)\\*[SE].*", "$1");
        Map<String, String> files = new HashMap<>();
        FILE.matcher(stratum)
                .results()
                .forEach(file -> files.put(file.group(1), requireNonNullElse(file.group(3), "") + file.group(2)));
        Map<Integer, Place> places = new HashMap<>();
        LINES.matcher(stratum).results().forEach(range -> {
            for (int i = 0; i < Integer.parseInt(requireNonNullElse(range.group(3), "1")); i++) {
                places.put(
                        Integer.parseInt(range.group(4)) + i,
                        new Place(files.getOrDefault(range.group(2), ""), Integer.parseInt(range.group(1)) + i));
            }
        });
        return places;
    }

    Place of(int line) {
        return inlined.getOrDefault(line, new Place(file, line));
    }
}
