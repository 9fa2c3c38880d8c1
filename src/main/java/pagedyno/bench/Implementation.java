package pagedyno.bench;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import pagedyno.peer.Peer;
import pagedyno.result.Binding;
import pagedyno.result.Failure;

/**
 * An entry of a catalogue.
 *
 * @param peer the implementation that its speed is set against
 */
public record Implementation<T>(
        String name, Choice.Level level, @Nullable String peer, String description, Supplier<? extends T> factory) {

    public T create() {
        return factory.get();
    }

    /** Tries to load the code on this machine. */
    public Status probe() {
        try {
            return create() instanceof Peer loaded
                    ? new Status(loaded.binding(), loaded.libraries(), null)
                    : new Status(Binding.JAVA, Map.of(), null);
        } catch (RuntimeException | Error e) {
            // The libraries wrap a failed load in errors of their own.
            return new Status(null, Map.of(), Failure.rootCause(e));
        }
    }

    /** Either what runs, or why nothing does. */
    public record Status(
            @Nullable Binding binding,
            Map<String, String> libraries,
            @Nullable String problem) {}
}
