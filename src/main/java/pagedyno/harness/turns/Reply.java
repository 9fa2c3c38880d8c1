package pagedyno.harness.turns;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.profile.Profile;

/** What one fork measured, and the flags that it really had. */
@SuppressWarnings("serial") // The collections are the JDK's, which are serializable.
public record Reply(Map<RowSpec, Timing> timings, @Nullable Profile profile, List<String> jvmArguments)
        implements Serializable {}
