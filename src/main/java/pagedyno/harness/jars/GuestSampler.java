package pagedyno.harness.jars;

import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.turns.Mailbox;

/** Profiles a JMH jar's fork from within. It runs there in a class loader of its own, apart from that jar. */
public final class GuestSampler implements LongConsumer {
    private final Path mailbox;
    private final Sampler.Session session;
    private boolean started;

    /** The mailbox holds the sampler, and gets the profile. */
    public GuestSampler(String mailbox) {
        this.mailbox = Path.of(mailbox);
        session = ((Sampler) Mailbox.read(this.mailbox)).open(List.of());
    }

    /** The first call starts, and the second stops and gives the operations in between. */
    @Override
    public void accept(long operations) {
        if (started) {
            Mailbox.write(mailbox, session.stop((double) operations));
        } else {
            session.start();
            started = true;
        }
    }
}
