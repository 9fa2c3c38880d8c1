/** Internal: what is counted as the records pass: totals, times, checkpoints, and what prevents HOT updates. */
@NullMarked
package pagedyno.postgres.advice.tally;

import org.jspecify.annotations.NullMarked;
