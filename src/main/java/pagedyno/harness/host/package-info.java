/** Internal: this machine: processes, JVM flags, the lock, the checkout. */
@NullMarked
package pagedyno.harness.host;

import org.jspecify.annotations.NullMarked;
