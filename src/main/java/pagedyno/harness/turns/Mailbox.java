package pagedyno.harness.turns;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.SerializationUtils;

/** A file in the run's temporary folder, which holds an object for its other JVMs. */
public record Mailbox(String file) implements Serializable {
    public static Mailbox holding(Object message) {
        Mailbox mailbox = new Mailbox(
                Uncheck.get(() -> Files.createTempFile("message-", "")).toString());
        mailbox.write(message);
        return mailbox;
    }

    public void write(Object message) {
        Uncheck.run(() -> SerializationUtils.serialize(
                (Serializable) message, new BufferedOutputStream(new FileOutputStream(file))));
    }

    public Object read() {
        return Uncheck.get(
                () -> SerializationUtils.<Object>deserialize(new BufferedInputStream(new FileInputStream(file))));
    }
}
