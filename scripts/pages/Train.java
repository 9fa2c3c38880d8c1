import com.github.luben.zstd.ZstdDictTrainer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import pagedyno.input.corpus.BlockJoiner;
import pagedyno.input.files.InputFiles;
import pagedyno.input.corpus.RelationFiles;

/** Trains the dictionary of zstd3-dict-native: {@code java -cp JAR Train.java PAGES_FOLDER DICTIONARY}. */
final class Train {
    /** zstd's own default. */
    private static final int DICTIONARY_BYTES = 110 << 10;

    public static void main(String[] arguments) throws Exception {
        ZstdDictTrainer trainer = new ZstdDictTrainer(64 << 20, DICTIONARY_BYTES);
        new RelationFiles(new BlockJoiner(1, false, page -> trainer.addSample(page.bytes())), _ -> {})
                .read(new InputFiles(List.of(Path.of(arguments[0]))));
        Files.write(Path.of(arguments[1]), trainer.trainSamples());
    }
}
