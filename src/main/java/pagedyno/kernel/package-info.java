/** Internal: what the measured loops share. It may use the JDK alone. */
@NullMarked
package pagedyno.kernel;

import org.jspecify.annotations.NullMarked;
