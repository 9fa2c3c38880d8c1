package pagedyno.harness.result;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON of a report on several runs. {@code runs} has each of them whole, and the other fields join them. */
public final class SeveralRuns {
    static final String RUNS = "runs";

    private SeveralRuns() {}

    /** Takes each run with its label. Every row names its run, and {@code environment} keeps only what all runs share. */
    public static ObjectNode json(List<Map.Entry<String, Run>> labelled) {
        ObjectNode joined = Json.MAPPER.valueToTree(
                Run.join(labelled.stream().map(Map.Entry::getValue).toList()));
        ObjectNode environment = (ObjectNode) joined.get("environment");
        ArrayNode rows = joined.putArray("rows");
        ArrayNode runs = joined.putArray(RUNS);
        for (Map.Entry<String, Run> entry : labelled) {
            ObjectNode run = Json.MAPPER.valueToTree(entry.getValue());
            runs.add(run);
            run.get("rows")
                    .forEach(row -> rows.add(((ObjectNode) row).deepCopy().put("run", entry.getKey())));
            List.copyOf(environment.propertyNames()).stream()
                    .filter(name ->
                            !environment.get(name).equals(run.get("environment").get(name)))
                    .forEach(environment::putNull);
        }
        return joined;
    }
}
