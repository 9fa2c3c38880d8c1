/** API: the measured encoders for updates. They may use the JDK, {@code kernel} and the other measured loops. */
@NullMarked
package pagedyno.delta;

import org.jspecify.annotations.NullMarked;
