package pagedyno.buffer;

import java.util.List;

/** Probes the mapping table once for each block. It must know the relation's exact size, as only recovery does. */
public final class LookupDrop implements DropStrategy {
    private final BufferPool pool;

    public LookupDrop(BufferPool pool) {
        this.pool = pool;
    }

    @Override
    public void drop(List<Truncation> truncations) {
        for (int i = 0; i < truncations.size(); i++) {
            Truncation truncation = truncations.get(i);
            Relation relation = truncation.relation();
            for (int fork = 0; fork < Relation.FORKS; fork++) {
                for (int block = truncation.firstBlock(fork); block < truncation.size(fork); block++) {
                    int buffer = pool.find(relation.space(), relation.file(fork), block);
                    if (buffer >= 0) {
                        pool.dropIfCovered(buffer, truncation);
                    }
                }
            }
        }
    }
}
