package dev.cellj.fleet.node;

import dev.cellj.fleet.node.NodeRecord.Member;
import java.util.List;

/** What is kept in the bucket, for good, of a log whose last batches may be lost. */
public record LossRecord(String leader, List<Member> ensemble, String declaredBy, long declaredAtMs) {
    public static final String FOLDER = "losses/";
}
