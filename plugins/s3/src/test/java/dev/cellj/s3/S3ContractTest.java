package dev.cellj.s3;

import dev.cellj.fixtures.store.ObjectStoreContract;
import dev.cellj.spi.store.ObjectStore;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;

class S3ContractTest extends ObjectStoreContract {
    private final TestBucket bucket = new TestBucket();

    @Override
    protected ObjectStore open() {
        return bucket.open(TestBucket.PATIENT);
    }

    @Test
    @Override
    @Disabled("The order is the server's, and S3Proxy sorts by UTF-16 where S3 sorts by UTF-8.")
    protected void keysAreNotInUtf16Order() {}
}
