/** The benchmarks of any JMH jar, as ordinary forks that take turns. */
@NullMarked
package pagedyno.harness.jars;

import org.jspecify.annotations.NullMarked;
