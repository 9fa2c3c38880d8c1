/** Internal: builds of revisions, paired timing, and verdicts. */
@NullMarked
package pagedyno.compare;

import org.jspecify.annotations.NullMarked;
