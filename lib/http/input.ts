export * from '@/lib/input';
