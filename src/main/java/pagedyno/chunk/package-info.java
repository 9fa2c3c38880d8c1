/** API: the measured chunkers. They may use the JDK and {@code kernel}. */
@NullMarked
package pagedyno.chunk;

import org.jspecify.annotations.NullMarked;
