/** Internal: throwaway PostgreSQL clusters, and the experiments that run on them. */
@NullMarked
package pagedyno.postgres.live;

import org.jspecify.annotations.NullMarked;
