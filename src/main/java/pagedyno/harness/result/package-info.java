/** Internal: a run's results, their statistics and their JSON. The JSON fields are the API. */
@NullMarked
package pagedyno.harness.result;

import org.jspecify.annotations.NullMarked;
