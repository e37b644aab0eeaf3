"""Where the office keeps files: in its home, or in S3. Code reaches both through `default_storage`."""
