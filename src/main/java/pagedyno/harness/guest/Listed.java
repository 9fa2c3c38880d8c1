package pagedyno.harness.guest;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * A benchmark of a JMH jar.
 *
 * @param name with its package and class
 * @param params the default values of its {@code @Param} fields
 */
@SuppressWarnings("serial") // The collections are the JDK's, which are serializable.
public record Listed(String name, Map<String, List<String>> params, boolean isSingleShot) implements Serializable {}
