/** Internal: builds of revisions, paired timing, and verdicts. */
@NullMarked
package pagedyno.harness.compare;

import org.jspecify.annotations.NullMarked;
