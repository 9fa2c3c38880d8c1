/** Internal: what every suite needs: catalogues, the plan of a run, and the base of the benchmark classes. It knows no suite. */
@NullMarked
package pagedyno.harness;

import org.jspecify.annotations.NullMarked;
