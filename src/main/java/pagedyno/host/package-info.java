/** Internal: this machine: processes, JVM flags, the lock, the checkout. */
@NullMarked
package pagedyno.host;

import org.jspecify.annotations.NullMarked;
