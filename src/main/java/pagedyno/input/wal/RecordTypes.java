package pagedyno.input.wal;

import java.util.List;
import java.util.stream.Stream;

/** The names that {@code pg_waldump --stats=record} gives to records. */
public final class RecordTypes {
    /** For each resource manager: its name, then its types in the order of their four bits. A dash is none. */
    private static final List<List<String>> MANAGERS =
            """
            XLOG CHECKPOINT_SHUTDOWN CHECKPOINT_ONLINE NOOP NEXTOID SWITCH BACKUP_END PARAMETER_CHANGE RESTORE_POINT \
            FPW_CHANGE END_OF_RECOVERY FPI_FOR_HINT FPI ASSIGN_LSN OVERWRITE_CONTRECORD CHECKPOINT_REDO LOGICAL_DECODING_STATUS_CHANGE
            Transaction COMMIT PREPARE ABORT COMMIT_PREPARED ABORT_PREPARED ASSIGNMENT INVALIDATION
            Storage - CREATE TRUNCATE
            CLOG ZEROPAGE TRUNCATE
            Database CREATE_FILE_COPY CREATE_WAL_LOG DROP
            Tablespace CREATE DROP
            MultiXact ZERO_OFF_PAGE ZERO_MEM_PAGE CREATE_ID TRUNCATE_ID
            RelMap UPDATE
            Standby LOCK RUNNING_XACTS INVALIDATIONS
            Heap2 REWRITE PRUNE_ON_ACCESS PRUNE_VACUUM_SCAN PRUNE_VACUUM_CLEANUP VISIBLE MULTI_INSERT LOCK_UPDATED NEW_CID \
            - - - - - MULTI_INSERT+INIT
            Heap INSERT DELETE UPDATE TRUNCATE HOT_UPDATE HEAP_CONFIRM LOCK INPLACE INSERT+INIT - UPDATE+INIT - HOT_UPDATE+INIT
            Btree INSERT_LEAF INSERT_UPPER INSERT_META SPLIT_L SPLIT_R INSERT_POST DEDUP DELETE UNLINK_PAGE \
            UNLINK_PAGE_META NEWROOT MARK_PAGE_HALFDEAD VACUUM REUSE_PAGE META_CLEANUP
            Hash INIT_META_PAGE INIT_BITMAP_PAGE INSERT ADD_OVFL_PAGE SPLIT_ALLOCATE_PAGE SPLIT_PAGE SPLIT_COMPLETE \
            MOVE_PAGE_CONTENTS SQUEEZE_PAGE DELETE SPLIT_CLEANUP UPDATE_META_PAGE VACUUM_ONE_PAGE
            Gin - CREATE_PTREE INSERT SPLIT VACUUM_PAGE DELETE_PAGE UPDATE_META_PAGE INSERT_LISTPAGE DELETE_LISTPAGE \
            VACUUM_DATA_LEAF_PAGE
            Gist PAGE_UPDATE DELETE PAGE_REUSE PAGE_SPLIT - - PAGE_DELETE ASSIGN_LSN
            Sequence LOG
            SPGist - ADD_LEAF MOVE_LEAFS ADD_NODE SPLIT_TUPLE PICKSPLIT VACUUM_LEAF VACUUM_ROOT VACUUM_REDIRECT
            BRIN CREATE_INDEX INSERT UPDATE SAMEPAGE_UPDATE REVMAP_EXTEND DESUMMARIZE - - - INSERT+INIT UPDATE+INIT
            CommitTs ZEROPAGE TRUNCATE
            ReplicationOrigin SET DROP
            Generic Generic
            LogicalMessage MESSAGE
            """.lines().map(line -> List.of(line.split(" ", -1))).toList();

    /** Each with the last version that had these types in place of today's first ones. */
    private static final List<List<String>> EARLIER = Stream.of(
                    "13 Heap2 REWRITE CLEAN FREEZE_PAGE CLEANUP_INFO",
                    "16 Heap2 REWRITE PRUNE VACUUM FREEZE_PAGE",
                    "14 Database CREATE DROP")
            .map(line -> List.of(line.split(" ", -1)))
            .toList();

    /** The numbers that {@link #of} gives lie below this. */
    public static final int COUNT = 256 * 16;

    static final int MANAGER_COUNT = MANAGERS.size();
    private static final int TRANSACTION = 1;

    private RecordTypes() {}

    /** A transaction record's top bit is a flag, and no part of its type. */
    public static int of(WalRecord record) {
        return record.manager() << 4 | (record.manager() == TRANSACTION ? record.operation() : record.info()) >> 4;
    }

    public static String managerName(int manager) {
        return manager < MANAGER_COUNT ? MANAGERS.get(manager).getFirst() : "custom" + manager;
    }

    public static String name(int type, int version) {
        String manager = managerName(type >> 4);
        int place = (type & 15) + 1;
        List<String> names = EARLIER.stream()
                .filter(line -> line.get(1).equals(manager)
                        && version <= Integer.parseInt(line.getFirst())
                        && place + 1 < line.size())
                .map(line -> line.subList(1, line.size()))
                .findFirst()
                .orElse(type >> 4 < MANAGER_COUNT ? MANAGERS.get(type >> 4) : List.of());
        return manager + "/"
                + (place < names.size() && !names.get(place).equals("-")
                        ? names.get(place)
                        : "UNKNOWN (" + Integer.toHexString((type & 15) << 4) + ")");
    }
}
