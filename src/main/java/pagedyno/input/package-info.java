/**
 * Internal: what the loops run on. It may use the measured loops, {@code harness.result} and {@code harness.host}.
 */
@NullMarked
package pagedyno.input;

import org.jspecify.annotations.NullMarked;
