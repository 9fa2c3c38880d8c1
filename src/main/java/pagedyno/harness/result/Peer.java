package pagedyno.harness.result;

import java.util.Map;

/** Code that is not ours in Java, and so must say what really runs. */
public interface Peer {
    Binding binding();

    /** The versions of the code that runs, by library. */
    Map<String, String> libraries();
}
