/** Internal: throwaway PostgreSQL clusters, and the experiments that run on them. */
@NullMarked
package pagedyno.live;

import org.jspecify.annotations.NullMarked;
