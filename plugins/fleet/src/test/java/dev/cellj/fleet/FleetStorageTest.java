package dev.cellj.fleet;

/** The second node is now a follower. */
class FleetStorageTest extends BucketStorageTest {
    @Override
    String proof() {
        return "fleet";
    }
}
