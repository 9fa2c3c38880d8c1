/** Internal: what the suites share: catalogues, run plans, JMH rounds and profiles. */
@NullMarked
package pagedyno.bench;

import org.jspecify.annotations.NullMarked;
