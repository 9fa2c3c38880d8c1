/** Internal: paired turns, the one way in which a row is timed. */
@NullMarked
package pagedyno.harness.turns;

import org.jspecify.annotations.NullMarked;
