package pagedyno.postgres.advice.recompress;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import pagedyno.bench.codec.RoundTrip;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.BlockJoiner;
import pagedyno.input.wal.Image;
import pagedyno.input.wal.WalFormat;

/** Stores the images of a record anew under each candidate, by the server's rule. It serves one thread. */
final class Recompressor {
    /**
     * By candidate, what each image takes, and what the record saves in all against uncompressed images. An image that
     * does not decompress is left out, and so counts as uncompressed.
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Outcome(List<Block> pages, int[][] stored, int[] saved) {}

    private final List<Candidate> candidates;
    private final List<RoundTrip> codecs;

    Recompressor(List<Candidate> candidates) {
        this.candidates = candidates;
        this.codecs = candidates.stream()
                .map(candidate -> new RoundTrip(candidate.codec()))
                .toList();
    }

    Outcome recompress(long lsn, List<Image> images) {
        List<Image> restored = new ArrayList<>();
        List<Block> pages = new ArrayList<>();
        BlockJoiner cutter = new BlockJoiner(1, false, pages::add);
        cutter.nextIsFrom("an image of the record at " + WalFormat.lsn(lsn), "");
        for (Image image : images) {
            image.restore().ifPresent(page -> {
                restored.add(image);
                cutter.page(image.kind(page), page, image.holeOffset(), image.holeLength());
            });
        }
        int[][] stored = new int[candidates.size()][pages.size()];
        int[] saved = new int[candidates.size()];
        for (int c = 0; c < candidates.size(); c++) {
            Candidate candidate = candidates.get(c);
            if (candidate.joins() == null) {
                for (int i = 0; i < pages.size(); i++) {
                    // What the server itself compressed this way needs no guess at its library's version.
                    int length = restored.get(i).compression() == candidate.setting()
                            ? restored.get(i).stored().length
                            : codecs.get(c).compress(pages.get(i));
                    saved[c] += store(pages.get(i), length, stored[c], i);
                }
            } else if (pages.size() > 1) {
                Block all = join(pages);
                saved[c] = store(all, codecs.get(c).compress(all), stored[c], 0);
            } else {
                stored[c] = stored[candidates.indexOf(candidate.joins())];
                saved[c] = saved[candidates.indexOf(candidate.joins())];
            }
        }
        return new Outcome(pages, stored, saved);
    }

    private static int store(Block block, int compressedLength, int[] stored, int index) {
        boolean kept = block.isWorthStoringAs(compressedLength);
        stored[index] = kept ? compressedLength : block.bytes().length;
        return block.bytes().length - stored[index] - (kept ? 2 * block.holes() : 0);
    }

    private static Block join(List<Block> pages) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        pages.forEach(page -> bytes.writeBytes(page.bytes()));
        return new Block(
                "",
                bytes.toByteArray(),
                pages.size(),
                pages.stream().mapToInt(Block::holes).sum(),
                pages.getFirst().origin(),
                "");
    }
}
