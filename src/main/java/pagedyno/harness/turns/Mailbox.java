package pagedyno.harness.turns;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Failure;

/** Carries objects between the JVMs of a run, through a file. It uses Java's own serialization, which loads quickly. */
public final class Mailbox {
    private Mailbox() {}

    /** Returns a new file in the run's temporary folder. */
    public static Path holding(Object message) {
        try {
            Path file = Files.createTempFile("message-", "");
            write(file, message);
            return file;
        } catch (IOException e) {
            throw Failure.of(Jvms.scratch(), e);
        }
    }

    public static void write(Path file, Object message) {
        try (ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            out.writeObject(message);
        } catch (IOException e) {
            throw Failure.of(file, e);
        }
    }

    public static Object read(Path file) {
        try (ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }
}
