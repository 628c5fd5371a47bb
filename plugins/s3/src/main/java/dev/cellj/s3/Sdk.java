package dev.cellj.s3;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.time.Duration;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** The AWS SDK, set to send each request once and in the plain form that every S3 store accepts. */
record Sdk(S3Client client, SdkHttpClient http) implements AutoCloseable {
    /** Stores drop idle connections, and a conditional write on a dropped one has an unknown outcome. */
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(5);

    static Sdk connect(S3Settings settings) {
        Region region = region(settings);
        DefaultCredentialsProvider credentials = credentials();
        // Requests bounds both the connections and the waits.
        SdkHttpClient http = new WatchedHttpClient(Apache5HttpClient.builder()
                .maxConnections(Integer.MAX_VALUE)
                .socketTimeout(Duration.ZERO)
                .connectionTimeout(Duration.ofSeconds(10))
                .connectionMaxIdleTime(IDLE_LIMIT)
                .expectContinueEnabled(false)
                .build());
        S3ClientBuilder builder = S3Client.builder()
                .httpClient(http)
                .region(region)
                .credentialsProvider(credentials)
                .forcePathStyle(settings.pathStyle())
                .overrideConfiguration(all ->
                        all.retryStrategy(AwsRetryStrategy.doNotRetry()).addExecutionInterceptor(new Md5ForDeletes()))
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false).expectContinueEnabled(false))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
        settings.endpoint().ifPresent(builder::endpointOverride);
        return new Sdk(builder.build(), http);
    }

    @Override
    public void close() {
        client.close();
        http.close();
    }

    /** The machine's own region says nothing about another provider's store, and most of those accept any. */
    private static Region region(S3Settings settings) {
        AwsRegionProviderChain chain = settings.endpoint().isEmpty()
                ? new DefaultAwsRegionProviderChain()
                : new AwsRegionProviderChain(
                        new SystemSettingsRegionProvider(), new AwsProfileRegionProvider(), () -> Region.US_EAST_1);
        try {
            return chain.getRegion();
        } catch (SdkClientException e) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING,
                    "The region of %s is unknown. Set AWS_REGION, or CELLJ_S3_ENDPOINT if the store is not Amazon's."
                            .formatted(settings.bucket().urlOf("")),
                    e);
        }
    }

    /** Renewed in the background, so that no request waits for them. */
    private static DefaultCredentialsProvider credentials() {
        DefaultCredentialsProvider chain = DefaultCredentialsProvider.builder()
                .asyncCredentialUpdateEnabled(true)
                .build();
        try {
            chain.resolveCredentials();
            return chain;
        } catch (SdkClientException e) {
            chain.close();
            throw new CellJException(
                    ErrorCode.BAD_SETTING,
                    "No credentials for the bucket were found. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or"
                            + " AWS_PROFILE, or give the machine a role.",
                    e);
        }
    }
}
