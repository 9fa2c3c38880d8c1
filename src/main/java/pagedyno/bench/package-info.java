/**
 * Internal: the suites, with one JMH class in each. They may use the measured loops, {@code peer}, {@code input} and
 * {@code harness}, but not each other.
 */
@NullMarked
package pagedyno.bench;

import org.jspecify.annotations.NullMarked;
