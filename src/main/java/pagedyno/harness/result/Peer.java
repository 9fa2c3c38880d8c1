package pagedyno.harness.result;

import java.util.Map;
import java.util.function.Supplier;

/** Code that is not ours in Java, and so must say what really runs. */
public abstract class Peer {
    private final Binding binding;
    private final Supplier<Map<String, String>> libraries;

    /** The libraries are asked only once the code has loaded. */
    protected Peer(Binding binding, Supplier<Map<String, String>> libraries) {
        this.binding = binding;
        this.libraries = libraries;
    }

    public final Binding binding() {
        return binding;
    }

    /** The versions of the code that runs, by library. */
    public final Map<String, String> libraries() {
        return libraries.get();
    }
}
