/** Internal: this machine: forks and other processes, clocks, JVM flags, the lock, the checkout. */
@NullMarked
package pagedyno.harness.host;

import org.jspecify.annotations.NullMarked;
