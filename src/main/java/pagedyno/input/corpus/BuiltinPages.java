package pagedyno.input.corpus;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import pagedyno.kernel.page.Pages;

/** The pages in the jar, which {@code scripts/pages/make.sh} took from a real server. */
public final class BuiltinPages {
    /** The workload that has every kind. */
    public static final String ALL = "builtin";

    public static final List<String> KINDS =
            List.of("pgbench", "heap", "btree", "toast", "catalog", "wide", "jsonb", "worn");

    private BuiltinPages() {}

    public static void read(String workload, PageSink sink) {
        byte[] page = new byte[Pages.SIZE];
        for (String kind : workload.equals(ALL) ? KINDS : List.of(workload)) {
            try (InputStream in =
                    new GZIPInputStream(requireNonNull(BuiltinPages.class.getResourceAsStream(kind + ".pages.gz")))) {
                for (int number = 0; in.readNBytes(page, 0, Pages.SIZE) == Pages.SIZE; number++) {
                    sink.nextIsFrom("built-in " + kind + " page " + number, "");
                    sink.page(kind, page, Pages.lower(page), Pages.holeLength(page));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            sink.endOfRun();
        }
    }

    /** Returns the pages as the server would compress them: one a block, without its hole. */
    public static List<Block> blocks(String workload) {
        List<Block> blocks = new ArrayList<>();
        read(workload, new BlockJoiner(1, false, blocks::add));
        return blocks;
    }
}
