package pagedyno.harness.jars;

import java.util.List;
import java.util.function.LongConsumer;
import pagedyno.harness.guest.TurnProfiler;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.turns.Mailbox;

/** Profiles a JMH jar's fork from within. It runs there in a class loader of its own, apart from that jar. */
public final class GuestSampler implements LongConsumer {
    /** It holds the sampler, and gets the profile. */
    private final Mailbox mailbox = new Mailbox(System.getProperty(TurnProfiler.SAMPLERS_FILE));

    private final Sampler.Session session = ((Sampler) mailbox.read()).open(List.of());
    private boolean started;

    /** The first call starts, and the second stops and gives the operations in between. */
    @Override
    public void accept(long operations) {
        if (started) {
            mailbox.write(session.stop((double) operations));
        } else {
            session.start();
            started = true;
        }
    }
}
