package pagedyno.bench.codec;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import me.tongfei.progressbar.ProgressBar;
import pagedyno.bench.PageInput;
import pagedyno.bench.ProductSuite;
import pagedyno.codec.BlockCodec;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Selection;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.BlockJoiner;
import pagedyno.input.corpus.CutFiles;
import pagedyno.input.corpus.Shapes;
import pagedyno.input.corpus.WalInput;
import pagedyno.input.files.InputFiles;
import pagedyno.kernel.page.Pages;
import pagedyno.peer.Cpuid;

/** How small, how fast and at what CPU cost does each codec make a page? */
public final class CodecSuite extends ProductSuite<BlockCodec> {
    /** What a sample of blocks that are no pages may hold, on average. */
    private static final int SAMPLE_BYTES = 32 << 20;

    public CodecSuite() {
        super(() -> CodecCatalogue.CATALOGUE, () -> new CodecBenchmark(), () -> new CodecView());
    }

    @Override
    public Implementation<BlockCodec> implementation(String name) {
        return CodecCatalogue.get(name);
    }

    @Override
    public boolean plugsIn(Class<?> type) {
        return BlockCodec.class.isAssignableFrom(type);
    }

    @Override
    public boolean includes(Case key, Selection selection) {
        boolean compresses = key.op().equals(CodecCatalogue.COMPRESS);
        return !implementation(key.impl())
                .has(compresses ? CodecCatalogue.Lacks.COMPRESS : CodecCatalogue.Lacks.DECOMPRESS);
    }

    @Override
    public void checkFeasible(Case key) {
        boolean isShapes = key.workload().equals(Shapes.WORKLOAD);
        if (isShapes && (key.number("blocks") != 1 || "file".equals(key.params().get("cut")))) {
            throw Failure.usage("the shapes are single blocks, whose size --param cut=BYTES sets");
        }
        if (!isShapes && !cutsPages(key) && !(key.workload().equals(INPUT) && key.number("blocks") == 1)) {
            throw Failure.usage("--param cut=" + key.param("cut") + " cuts the files of --input, one block a call");
        }
    }

    static boolean cutsPages(Case key) {
        return key.params().getOrDefault("cut", "page").equals("page");
    }

    @Override
    public Counts count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
        Counts counts = new Counts();
        CodecTallies tallies = new CodecTallies(
                impls.stream().map(this::implementation).toList(), CodecCatalogue.isOffHeap(data), counts);
        if (impls.stream().anyMatch(impl -> impl.matches("zstd(\\d-(native|ffm)|:.*)"))) {
            Cpuid.note().ifPresent(counts::noteOnTiming);
        }
        if (data.workload().equals(Shapes.WORKLOAD)) {
            Shapes.blocks(cutsPages(data) ? Pages.SIZE : (int) NumberText.parseBytes(data.param("cut")))
                    .forEach(tallies.sampling(PageInput.SAMPLE_PAGES));
        } else if (cutsPages(data)) {
            int blocks = data.number("blocks");
            Consumer<Block> sampling = tallies.sampling(Math.ceilDiv(PageInput.SAMPLE_PAGES, blocks));
            BlockJoiner pages = new BlockJoiner(blocks, data.param("hole").equals("keep"), sampling);
            PageInput.read(data, inputs, pages, "; --param cut=file or cut=8KB compresses any files", counts, progress);
        } else {
            cutFiles(data, inputs, tallies, counts, progress);
        }
        PageInput.noteVariety(
                data.workload(), tallies.report(), cutsPages(data) ? "page" : "block", counts::noteOnTiming);
        return counts;
    }

    private static void cutFiles(Case data, List<Path> inputs, CodecTallies tallies, Counts counts, Progress progress) {
        InputFiles files = PageInput.files(data, inputs);
        int pieceBytes = (int) Math.max(0, NumberText.parseBytes(data.param("cut")));
        if (files.members().stream()
                .allMatch(
                        member -> member.head().length == 0 && member.problem().isEmpty())) {
            throw new Failure(WalInput.names(inputs) + ": holds no bytes");
        }
        long meanBytes = pieceBytes > 0
                ? pieceBytes
                : Math.ceilDiv(files.bytes(), files.members().size())
                        * (files.members().getFirst().isCompressed() ? 8 : 1);
        int sampled = Math.clamp(SAMPLE_BYTES / meanBytes, 1, PageInput.SAMPLE_PAGES);
        try (ProgressBar bar = progress.bytes("verifying", files.bytes())) {
            CutFiles.read(files, pieceBytes, tallies.sampling(sampled), bar::stepBy);
        }
        files.unreadable().forEach(cause -> counts.note("Skipped " + cause + "."));
    }
}
