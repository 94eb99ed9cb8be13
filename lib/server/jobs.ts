export * from '@/lib/jobs';
