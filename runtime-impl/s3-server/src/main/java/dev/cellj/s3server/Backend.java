package dev.cellj.s3server;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Properties;

/** S3Proxy with one bucket in memory. It has a class loader of its own, because it bundles many libraries. */
final class Backend implements Closeable {
    private static final String PACKAGE = "org.gaul.s3proxy.";

    private final Object proxy;
    private final int port;

    Backend(String bucket, String accessKey, String secretKey) throws IOException {
        Properties settings = new Properties();
        settings.setProperty("s3proxy.endpoint", "http://127.0.0.1:0");
        settings.setProperty("s3proxy.authorization", "aws-v2-or-v4");
        settings.setProperty("s3proxy.identity", accessKey);
        settings.setProperty("s3proxy.credential", secretKey);
        try {
            Class<?> storeType = Classes.named("blobstore.BlobStore");
            Object store = Classes.named("BlobStores")
                    .getMethod("create", String.class, Properties.class)
                    .invoke(null, "transient", new Properties());
            storeType.getMethod("createContainer", String.class).invoke(store, bucket);
            Object builder = Classes.named("S3Proxy$Builder")
                    .getMethod("fromProperties", Properties.class)
                    .invoke(null, settings);
            builder.getClass().getMethod("blobStore", storeType).invoke(builder, store);
            builder.getClass().getMethod("stopTimeout", long.class).invoke(builder, 0);
            proxy = call(builder, "build");
            call(proxy, "start");
            port = (int) call(proxy, "getPort");
        } catch (ReflectiveOperationException e) {
            throw new IOException("S3Proxy did not start.", e);
        }
    }

    int port() {
        return port;
    }

    @Override
    public void close() throws IOException {
        try {
            call(proxy, "stop");
        } catch (ReflectiveOperationException e) {
            throw new IOException("S3Proxy did not stop.", e);
        }
    }

    private static Object call(Object target, String method) throws ReflectiveOperationException {
        Thread thread = Thread.currentThread();
        ClassLoader outer = thread.getContextClassLoader();
        thread.setContextClassLoader(Classes.LOADER);
        try {
            return target.getClass().getMethod(method).invoke(target);
        } finally {
            thread.setContextClassLoader(outer);
        }
    }

    private static final class Classes {
        static final ClassLoader LOADER = load();

        static Class<?> named(String name) throws ClassNotFoundException {
            return LOADER.loadClass(PACKAGE + name);
        }

        /** The build puts the JAR beside this module's classes and its own JAR. */
        private static ClassLoader load() {
            System.setProperty("LOG_LEVEL", "error");
            System.setProperty("logback.statusListenerClass", "ch.qos.logback.core.status.NopStatusListener");
            try {
                URI own = Backend.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI();
                URL jar = Path.of(own).resolveSibling("s3proxy.jar").toUri().toURL();
                return new URLClassLoader(new URL[] {jar}, ClassLoader.getPlatformClassLoader());
            } catch (URISyntaxException | IOException e) {
                throw new IllegalStateException("S3Proxy's JAR cannot be found.", e);
            }
        }
    }
}
