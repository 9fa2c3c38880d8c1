package pagedyno.harness.result;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes result files. */
public final class Json {
    public static final String SUMMARY = "summary.json";

    public static final JsonMapper MAPPER = JsonMapper.builder()
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .build();

    private Json() {}

    public static String text(Object value) {
        return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n";
    }

    public static Map<String, Object> fields(Object value) {
        return MAPPER.convertValue(value, new TypeReference<LinkedHashMap<String, Object>>() {});
    }

    /** Returns the summary of a run's folder; any other path stands for itself. */
    public static Path summaryOf(Path folderOrFile) {
        return Files.isDirectory(folderOrFile) ? folderOrFile.resolve(SUMMARY) : folderOrFile;
    }

    /** {@code what} names the kind of file in a message. */
    public static <T> T read(Path file, Class<T> type, String what) {
        try (InputStream in = Files.newInputStream(file)) {
            T value = MAPPER.readValue(in, type);
            if (value == null) {
                throw new Failure(file + ": damaged " + what + ": it is null");
            }
            return value;
        } catch (IOException e) {
            throw Failure.of(file, e);
        } catch (JacksonException e) {
            throw damaged(file, what, e);
        }
    }

    private static Failure damaged(Path file, String what, JacksonException problem) {
        String place = problem.getPath().stream()
                .map(step -> requireNonNullElse(step.getPropertyName(), String.valueOf(step.getIndex())))
                .collect(joining("."));
        return new Failure(file + ": damaged " + what + ": "
                + (problem instanceof StreamReadException && problem.getLocation() != null
                        ? "it is cut short, or no JSON, at line "
                                + problem.getLocation().getLineNr()
                        : "a field is missing or wrong" + (place.isEmpty() ? "" : " at " + place)));
    }

    public static Run read(Path folderOrFile) {
        List<Run> runs = readAll(folderOrFile);
        if (runs.size() != 1) {
            throw new Failure(summaryOf(folderOrFile) + ": holds " + runs.size() + " runs, where one is needed");
        }
        return runs.getFirst();
    }

    /** Also takes what {@link SeveralRuns} wrote. */
    public static List<Run> readAll(Path folderOrFile) {
        Path file = summaryOf(folderOrFile);
        try (InputStream in = Files.newInputStream(file)) {
            JsonNode tree = MAPPER.readTree(in);
            int format = tree.path("format").asInt(0);
            if (format > Run.FORMAT) {
                throw new Failure(file + ": result format " + format
                        + " is newer than this pagedyno, which reads up to " + Run.FORMAT);
            }
            if (format < 1) {
                throw new Failure(file + ": not a pagedyno result: it has no format number");
            }
            return (tree.path(SeveralRuns.RUNS).isEmpty()
                            ? Stream.of(tree)
                            : tree.get(SeveralRuns.RUNS).valueStream())
                    .map(run -> MAPPER.treeToValue(run, Run.class))
                    .toList();
        } catch (IOException e) {
            throw Failure.of(file, e);
        } catch (JacksonException e) {
            throw damaged(file, "result file", e);
        }
    }
}
