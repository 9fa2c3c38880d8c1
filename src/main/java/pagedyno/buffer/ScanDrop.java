package pagedyno.buffer;

import java.util.Arrays;
import java.util.List;

/**
 * Looks at every descriptor, as PostgreSQL always did before 14. It needs no lock to do so: nobody loads the relation
 * meanwhile, so a race can only cause a false match.
 */
public final class ScanDrop implements DropStrategy {
    /** With more relations than this, each buffer's is found by binary search. */
    private static final int LINEAR_SEARCH_LIMIT = 20;

    private final BufferPool pool;

    public ScanDrop(BufferPool pool) {
        this.pool = pool;
    }

    @Override
    public void drop(List<Truncation> truncations) {
        if (truncations.size() == 1) {
            dropOne(truncations.getFirst());
            return;
        }
        Truncation[] wanted = searchable(truncations);
        int[] numbers =
                Arrays.stream(wanted).mapToInt(one -> one.relation().number()).toArray();
        Descriptors descriptors = pool.descriptors();
        for (int buffer = 0; buffer < descriptors.count(); buffer++) {
            int index = indexOf(wanted, numbers, descriptors.space(buffer), (int) descriptors.file(buffer));
            if (index >= 0) {
                pool.dropIfCovered(buffer, wanted[index]);
            }
        }
    }

    private void dropOne(Truncation truncation) {
        Descriptors descriptors = pool.descriptors();
        int number = truncation.relation().number();
        for (int buffer = 0; (buffer = descriptors.nextWithNumber(buffer, number)) < descriptors.count(); buffer++) {
            if (descriptors.space(buffer) == truncation.relation().space()) {
                pool.dropIfCovered(buffer, truncation);
            }
        }
    }

    /** Returns the relations, sorted where they are too many for a linear search. */
    public static Truncation[] searchable(List<Truncation> truncations) {
        Truncation[] wanted = truncations.toArray(Truncation[]::new);
        if (wanted.length > LINEAR_SEARCH_LIMIT) {
            Arrays.sort(wanted, Truncation.BY_RELATION);
        }
        return wanted;
    }

    private static int indexOf(Truncation[] wanted, int[] numbers, long space, int number) {
        if (numbers.length <= LINEAR_SEARCH_LIMIT) {
            for (int index = 0; index < numbers.length; index++) {
                if (numbers[index] == number && wanted[index].relation().space() == space) {
                    return index;
                }
            }
            return -1;
        }
        for (int low = 0, high = numbers.length - 1; low <= high; ) {
            int middle = (low + high) >>> 1;
            int order = numbers[middle] != number
                    ? Integer.compareUnsigned(numbers[middle], number)
                    : wanted[middle].relation().compareTo(space, number);
            if (order == 0) {
                return middle;
            }
            low = order < 0 ? middle + 1 : low;
            high = order < 0 ? high : middle - 1;
        }
        return -1;
    }
}
