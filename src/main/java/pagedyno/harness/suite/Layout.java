package pagedyno.harness.suite;

import java.util.List;

/**
 * Where a suite's classes lie, which tells the harness what a row needs its own copy of. Each entry is how class names
 * begin.
 *
 * @param product all classes of the product. Those that no other list names are measured code
 * @param shared what all rows share: the harness, and the readers of the input
 * @param callers the benchmarks and adapters. Each row has a copy of this build's, linked with its own measured code
 * @param tools measured code that the callers use too. They get this build's, which a revision may not have
 * @param javaPeers libraries in Java that are measured, and so are loaded anew for each row
 * @param accessors classes whose few inlined instructions a profile counts for their callers, as it does the JDK's
 * @param checks methods that only verify, as HotSpot's patterns. They are not worth the optimizing compiler's time
 */
public record Layout(
        String product,
        List<String> shared,
        List<String> callers,
        List<String> tools,
        List<String> javaPeers,
        List<String> accessors,
        List<String> checks) {}
